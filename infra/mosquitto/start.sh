#!/bin/sh
# Starts Mosquitto. An empty volume first gets the services' login, with which the fleet service then adds the boxes.
set -eu
logins=/mosquitto/data/dynamic-security.json
umask 077

if [ ! -s "$logins" ]; then
  # Only the password's hash is taken from the file that Mosquitto makes: its admin may not publish.
  rm -f "$logins.seed"
  mosquitto_ctrl dynsec init "$logins.seed" arcade_services "$MOSQUITTO_PASSWORD" >/dev/null
  cat >"$logins.new" <<END
{
  "defaultACLAccess": { "publishClientSend": false, "publishClientReceive": true, "subscribe": false, "unsubscribe": true },
  "clients": [{
    "username": "arcade_services",
$(grep -E '"(password|salt|iterations)":' "$logins.seed")
    "roles": [{ "rolename": "services" }]
  }],
  "roles": [{
    "rolename": "services",
    "acls": [
      { "acltype": "publishClientSend", "topic": "arcade/#", "allow": true },
      { "acltype": "subscribePattern", "topic": "arcade/#", "allow": true },
      { "acltype": "publishClientSend", "topic": "\$CONTROL/dynamic-security/#", "allow": true },
      { "acltype": "subscribePattern", "topic": "\$CONTROL/dynamic-security/#", "allow": true },
      { "acltype": "publishClientReceive", "topic": "\$CONTROL/dynamic-security/#", "allow": true }
    ]
  }]
}
END
  rm "$logins.seed"
  mv "$logins.new" "$logins"
fi

exec mosquitto -c /mosquitto/config/mosquitto.conf
