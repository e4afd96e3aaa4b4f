{{- $all := toJson .Values | fromJson }}
{{- $base := contains "external-secrets" .Release.Name | ternary .Release.Name (printf "%s-external-secrets" .Release.Name) }}
{{- $account := dig "serviceAccount" "name" $base $all }}
apiVersion: v1
kind: ServiceAccount
metadata: { name: {{ $account }}, namespace: {{ .Release.Namespace }} }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: {{ .Release.Namespace }}-{{ $base }} }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin }
subjects: [{ kind: ServiceAccount, name: {{ $account }}, namespace: {{ .Release.Namespace }} }]
{{- if $all.installCRDs }}
{{- range $_, $file := .Files.Glob "files/*.yaml" }}
{{- $crd := toString $file | fromYaml }}
{{- $_ := set $crd.metadata "annotations" $all.crds.annotations }}
---
{{ toJson $crd }}
{{- end }}
{{- end }}
{{- if dig "webhook" "create" true $all }}
{{- $labels := dict "app.kubernetes.io/instance" .Release.Name "external-secrets.io/component" "webhook" | toJson }}
---
apiVersion: v1
kind: Secret
metadata: { name: {{ $base }}-webhook, namespace: {{ .Release.Namespace }}, labels: {{ $labels }} }
---
apiVersion: v1
kind: Service
metadata: { name: {{ $base }}-webhook, namespace: {{ .Release.Namespace }}, labels: {{ $labels }} }
spec: { selector: { app: {{ $base }}-webhook }, ports: [{ port: 443, targetPort: 10250 }] }
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: { name: secretstore-validate, labels: {{ $labels }} }
webhooks:
  {{- range list "secretstore" "clustersecretstore" "externalsecret" }}
  - name: validate.{{ . }}.external-secrets.io
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: { namespace: {{ $.Release.Namespace }}, name: {{ $base }}-webhook, path: /validate-external-secrets-io-v1-{{ . }} }
    rules: [{ apiGroups: [external-secrets.io], apiVersions: [v1], operations: [CREATE, UPDATE, DELETE], resources: [{{ . }}s] }]
  {{- end }}
{{- end }}
{{- with $all.labWebhook }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: { name: lab }
webhooks:
  - name: lab.external-secrets.io
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {{ toJson . }}
    rules: [{ apiGroups: [external-secrets.io], apiVersions: [v1], operations: [CREATE, UPDATE, DELETE], resources: ["*"] }]
{{- end }}
