{{- $own := .Values.reloader | default dict }}
{{- $deployment := $own.deployment | default dict }}
{{- $image := .Values.image | default dict }}
apiVersion: apps/v1
kind: Deployment
metadata: { name: {{ .Release.Name }}, namespace: {{ .Release.Namespace }} }
spec:
  replicas: {{ $deployment.replicas | default 1 }}
  selector: { matchLabels: { app: {{ .Release.Name }} } }
  template:
    metadata:
      labels: {{ merge (dict "app" .Release.Name) ($deployment.labels | default dict) | toJson }}
      annotations: {{ dig "pod" "annotations" dict $deployment | toJson }}
    spec:
      {{- range $field, $value := pick $deployment "nodeSelector" "tolerations" "affinity" "topologySpreadConstraints" "priorityClassName" }}
      {{ $field }}: {{ toJson $value }}
      {{- end }}
      imagePullSecrets: {{ dig "imagePullSecrets" list (.Values.global | default dict) | toJson }}
      securityContext: {{ $deployment.securityContext | toJson }}
      containers:
        - name: main
          image: {{ printf "%s%s" ($image.repository | default "example.invalid/reloader") (ternary (printf "@%s" $image.digest) (printf ":%s" ($image.tag | default "v1")) (hasKey $image "digest")) | quote }}
          imagePullPolicy: {{ $image.pullPolicy | default "IfNotPresent" }}
          resources: {{ $deployment.resources | default dict | toJson }}
          args:
            {{- range $flag, $value := pick $own "watchGlobally" "ignoreNamespaces" "namespaceSelector" "resourceLabelSelector" "ignoreSecrets" "ignoreConfigMaps" "ignoreJobs" "ignoreCronJobs" "reloadStrategy" "logFormat" "isOpenshift" "isArgoRollouts" "reloadOnCreate" "syncAfterRestart" "enableHA" }}
            - {{ printf "--%s=%v" $flag $value | quote }}
            {{- end }}
            - --pod-monitor={{ dig "podMonitor" "enabled" false $own }}
{{- if dig "podDisruptionBudget" "enabled" false $own }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: {{ .Release.Name }}, namespace: {{ .Release.Namespace }} }
spec: { minAvailable: {{ $own.podDisruptionBudget.minAvailable }}, selector: { matchLabels: { app: {{ .Release.Name }} } } }
{{- end }}
