import type { OpenAPIObject } from '@nestjs/swagger';

/** One OpenAPI document with the routes and schemas of them all. Two services may share a path, each with its methods. */
export function mergeDocuments(own: OpenAPIObject, others: OpenAPIObject[]): OpenAPIObject {
  const paths = { ...own.paths };
  const schemas = { ...own.components?.schemas };
  for (const other of others) {
    for (const [path, item] of Object.entries(other.paths)) paths[path] = { ...paths[path], ...item };
    Object.assign(schemas, other.components?.schemas);
  }
  return { ...own, paths, components: { ...own.components, schemas } };
}
