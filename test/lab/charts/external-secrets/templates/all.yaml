{{- $all := .Values }}
{{- range $suffix, $part := dict "" $all "-webhook" ($all.webhook | default dict) "-cert-controller" ($all.certController | default dict) }}
{{- $name := printf "%s-external-secrets%s" $.Release.Name $suffix }}
{{- $image := $part.image | default dict }}
{{- if ne (toString $part.create) "false" }}
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: {{ $name }}, namespace: {{ $.Release.Namespace }} }
spec:
  replicas: {{ $part.replicaCount | default 1 }}
  selector: { matchLabels: { app: {{ $name }} } }
  template:
    metadata:
      labels: {{ merge (dict "app" $name) ($part.podLabels | default dict) | toJson }}
      annotations: {{ $part.podAnnotations | default dict | toJson }}
    spec:
      {{- range $field, $value := pick $part "nodeSelector" "tolerations" "affinity" "topologySpreadConstraints" "priorityClassName" "imagePullSecrets" }}
      {{ $field }}: {{ toJson $value }}
      {{- end }}
      volumes: {{ $part.extraVolumes | default list | toJson }}
      containers:
        - name: main
          image: {{ printf "%s:%s" ($image.repository | default "example.invalid/eso") ($image.tag | default $.Chart.AppVersion) | quote }}
          imagePullPolicy: {{ $image.pullPolicy | default "IfNotPresent" }}
          resources: {{ $part.resources | default dict | toJson }}
          env: {{ $part.extraEnv | default list | toJson }}
          volumeMounts: {{ $part.extraVolumeMounts | default list | toJson }}
          args:
            {{- range $flag, $value := pick $part "leaderElect" "leaderElectionID" "concurrent" "controllerClass" "scopedNamespace" "scopedRBAC" "processClusterStore" "processClusterExternalSecret" "processClusterPushSecret" }}
            - --{{ $flag }}={{ $value }}
            {{- end }}
            - {{ printf "--generic-targets=%s" (toJson $part.genericTargets) | quote }}
{{- with $part.podDisruptionBudget }}
{{- if .enabled }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: {{ $name }}, namespace: {{ $.Release.Namespace }} }
spec: { minAvailable: {{ .minAvailable }}, selector: { matchLabels: { app: {{ $name }} } } }
{{- end }}
{{- end }}
{{- end }}
{{- end }}
---
apiVersion: v1
kind: ServiceAccount
metadata: { name: {{ $all.serviceAccount.name }}, namespace: {{ .Release.Namespace }} }
{{- if $all.installCRDs }}
{{- range $_, $file := .Files.Glob "files/*.yaml" }}
{{- $crd := toString $file | fromYaml }}
{{- $_ := set $crd.metadata "annotations" $all.crds.annotations }}
---
{{ toJson $crd }}
{{- end }}
{{- end }}
{{- with $all.labWebhook }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: { name: secretstore-validate, labels: { app.kubernetes.io/instance: {{ $.Release.Name }} } }
webhooks:
  - name: validate.secretstore.external-secrets.io
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {{ toJson . }}
    rules: [{ apiGroups: [external-secrets.io], apiVersions: [v1], operations: [CREATE, UPDATE, DELETE], resources: ["*"] }]
{{- end }}
