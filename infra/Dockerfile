ARG NODE_IMAGE=node:24.11.1-slim
# `prebuilt` takes what `npm run build` has made on a Linux host, and needs no network.
ARG BUILD=from-source

FROM ${NODE_IMAGE} AS from-source
WORKDIR /src
COPY . .
RUN node tools/build.js

FROM ${NODE_IMAGE} AS prebuilt
WORKDIR /src
COPY . .

# The bundle holds all but what is native, loaded on first use, or shared with users' own games. A container has no serial ports.
FROM ${BUILD} AS packed
RUN mkdir -p /app/node_modules \
 && cp -r package.json bin dist /app \
 && cd node_modules \
 && cp -r zod esbuild @esbuild libsql @libsql @neon-rs detect-libc iconv-lite safer-buffer jschardet /app/node_modules \
 && chmod -R a+rX /app \
 && chmod a+x /app/bin/arcade.js

FROM ${NODE_IMAGE}
COPY --from=packed /app /app
RUN install -d -o node -g node /data && ln -s /app/bin/arcade.js /usr/local/bin/arcade
USER node
WORKDIR /data
ENV NODE_ENV=production ARCADE_HOST=0.0.0.0 ARCADE_DATA=/data
EXPOSE 8080 1883
ENTRYPOINT ["arcade"]
