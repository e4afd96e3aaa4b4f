//go:build pinned

// Pins what the inline Go program of test/plugin needs, which is built with this module's versions.
package main

import _ "github.com/pulumi/pulumi/sdk/v3/go/auto"
