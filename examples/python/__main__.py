import pulumi
import pulumi_external_secrets as eso

config = pulumi.Config()

vault = eso.SecretStore(
    "vault",
    engine=eso.DirectSync("cluster"),
    namespace=config.get("namespace") or "default",
    provider={
        "vault": {
            "server": config.require("vaultAddress"),
            "path": "secret",
            "auth": {"token": config.require_secret("vaultToken")},
        }
    },
)

db = eso.ExternalSecret("db", store=vault, data_from=[{"extract": {"key": "apps/db"}}])

pulumi.export("secretName", db.secret_name)
pulumi.export("keys", db.keys)
