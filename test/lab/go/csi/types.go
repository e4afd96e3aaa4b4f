// Pins the Secrets Store CSI driver's API types, from which controller-gen makes its CRD.
package csi

import _ "sigs.k8s.io/secrets-store-csi-driver/apis/v1"
