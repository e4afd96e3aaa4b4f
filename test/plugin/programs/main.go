// The declaration that every language makes alike, as an inline program: main STACK.
package main

import (
	"context"
	"log"
	"os"

	"github.com/pulumi/pulumi/sdk/v3/go/auto"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"

	eso "example.com/pulumi-external-secrets/sdk/go/externalsecrets"
)

func program(ctx *pulumi.Context) error {
	engine, err := eso.NewDirectSync(ctx, "cluster", nil)
	if err != nil {
		return err
	}
	store, err := eso.NewSecretStore(ctx, "vault", &eso.SecretStoreArgs{
		Engine:    engine,
		Namespace: pulumi.String(os.Getenv("NAMESPACE")),
		Provider: eso.StoreProviderArgs{Vault: eso.VaultProviderArgs{
			Server: pulumi.String(os.Getenv("VAULT_ADDR")),
			Path:   pulumi.String("secret"),
			Auth:   eso.VaultAuthArgs{Token: pulumi.String(os.Getenv("VAULT_TOKEN"))},
		}},
	})
	if err != nil {
		return err
	}
	alike, err := eso.NewExternalSecret(ctx, "alike", &eso.ExternalSecretArgs{
		Store: store,
		Data: eso.DataEntryArray{eso.DataEntryArgs{
			SecretKey: pulumi.String("raw"),
			RemoteRef: eso.RemoteRefArgs{
				Key:              pulumi.String("alike"),
				Property:         pulumi.String("raw"),
				DecodingStrategy: eso.RemoteRefDecodingStrategyBase64,
			},
		}},
		DataFrom: eso.DataFromEntryArray{eso.DataFromEntryArgs{
			Extract: eso.RemoteRefArgs{Key: pulumi.String("alike")},
			Rewrite: eso.RewriteArray{eso.RewriteArgs{
				Regexp: eso.RewriteRegexpArgs{Source: pulumi.String("^"), Target: pulumi.String("my_")},
			}},
		}},
		Labels: pulumi.StringMap{"app_name": pulumi.String("shop")},
		Template: eso.TemplateArgs{
			MergePolicy: eso.TemplateMergePolicyMerge,
			Data:        pulumi.StringMap{"url_text": pulumi.String("é://{{ .my_user_name | urlquery }}")},
		},
	})
	if err != nil {
		return err
	}
	ctx.Export("keys", alike.Keys)
	return nil
}

func main() {
	ctx := context.Background()
	stack, err := auto.SelectStackInlineSource(ctx, os.Args[1], "test", program, auto.WorkDir("."))
	if err == nil {
		_, err = stack.Up(ctx)
	}
	if err != nil {
		log.Fatal(err)
	}
}
