// Pulumi's Kubernetes provider. Its own main package embeds a generated schema that the
// module does not ship; only code generators read that schema, so an empty one serves.
package main

import "github.com/pulumi/pulumi-kubernetes/provider/v4/pkg/provider"

func main() {
	provider.Serve("kubernetes", "4.25.0", []byte("{}"), []byte("{}"))
}
