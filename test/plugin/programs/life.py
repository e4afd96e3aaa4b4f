"""A store, a generated password and its push, and the declaration that every language makes alike."""

import os

import pulumi
import pulumi_external_secrets as eso

namespace = os.environ["NAMESPACE"]
engine = eso.Operator("eso", install=False) if os.environ.get("ENGINE") == "operator" else eso.DirectSync("cluster")

store = eso.SecretStore(
    "vault",
    engine=engine,
    namespace=namespace,
    provider={"vault": {"server": os.environ["VAULT_ADDR"], "path": "secret", "auth": {"token": os.environ["VAULT_TOKEN"]}}},
)

db = eso.ExternalSecret(
    os.environ.get("RESOURCE", "db"),
    store=store,
    name="db",
    generate=eso.GenerateArgs(password=eso.PasswordGeneratorArgs(length=24), version=int(os.environ.get("VERSION", "1"))),
)
eso.PushSecret("db", store=store, secret=db, key=f"{namespace}/made", deletion_policy=eso.PushSecretDeletionPolicy.DELETE)
eso.PushSecret("queue", store=store, values={"url": os.environ["PUSHED"]}, key=f"{namespace}/queue")

alike = eso.ExternalSecret(
    "alike",
    store=store,
    data=[{"secret_key": "raw", "remote_ref": {"key": "alike", "property": "raw", "decoding_strategy": eso.RemoteRefDecodingStrategy.BASE64}}],
    data_from=[{"extract": {"key": "alike"}, "rewrite": [{"regexp": {"source": "^", "target": "my_"}}]}],
    labels={"app_name": "shop"},
    template={"merge_policy": eso.TemplateMergePolicy.MERGE, "data": {"url_text": "é://{{ .my_user_name | urlquery }}"}},
    refresh_interval=os.environ.get("INTERVAL"),
)

pulumi.export("keys", db.keys)
pulumi.export("statusKeys", db.status.apply(lambda status: status["keys"]))
pulumi.export("secretName", alike.status.secret_name)
