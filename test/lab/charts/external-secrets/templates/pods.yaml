{{- $all := .Values }}
{{- $base := contains "external-secrets" .Release.Name | ternary .Release.Name (printf "%s-external-secrets" .Release.Name) }}
{{- $hook := printf "%s-webhook" $base }}
{{- range $suffix, $part := dict "" $all "-webhook" ($all.webhook | default dict) "-cert-controller" ($all.certController | default dict) }}
{{- $name := print $base $suffix }}
{{- $image := $part.image | default dict }}
{{- $volumes := $part.extraVolumes | default list }}
{{- $mounts := $part.extraVolumeMounts | default list }}
{{- if eq $suffix "-webhook" }}
{{- $volumes = append $volumes (dict "name" "certs" "secret" (dict "secretName" $hook)) }}
{{- $mounts = append $mounts (dict "name" "certs" "mountPath" "/certs") }}
{{- end }}
{{- $unknown := pick $part "leaderElectionID" "scopedRBAC" "processClusterPushSecret" "genericTargets" }}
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
      # The lab's controller has no flag for these values.
      annotations: {{ merge (dict "lab/values" (toJson $unknown)) ($part.podAnnotations | default dict) | toJson }}
    spec:
      {{- range $field, $value := pick $part "nodeSelector" "tolerations" "affinity" "topologySpreadConstraints" "priorityClassName" "imagePullSecrets" }}
      {{ $field }}: {{ toJson $value }}
      {{- end }}
      serviceAccountName: {{ dig "serviceAccount" "name" $base (toJson $all | fromJson) }}
      volumes: {{ toJson $volumes }}
      containers:
        - name: main
          image: {{ printf "%s:%s" ($image.repository | default "lab.invalid/external-secrets") ($image.tag | default $.Chart.AppVersion) | quote }}
          imagePullPolicy: {{ $image.pullPolicy | default "IfNotPresent" }}
          resources: {{ $part.resources | default dict | toJson }}
          env: {{ $part.extraEnv | default list | toJson }}
          volumeMounts: {{ toJson $mounts }}
          securityContext: { runAsNonRoot: true, readOnlyRootFilesystem: true }
          ports: [{ containerPort: 10250 }]
          {{- if $suffix }}
          readinessProbe: { httpGet: { port: 8081, path: /readyz } }
          {{- end }}
          args:
          {{- if eq $suffix "-webhook" }}
            - webhook
            - --port=10250
            - --cert-dir=/certs
            - --dns-name={{ $hook }}.{{ $.Release.Namespace }}.svc
          {{- else if $suffix }}
            - certcontroller
            {{- range list "service" "secret" }}
            - --{{ . }}-name={{ $hook }}
            - --{{ . }}-namespace={{ $.Release.Namespace }}
            {{- end }}
          {{- else }}
            - --loglevel=info
          {{- end }}
          {{- range $value, $flag := dict "leaderElect" "enable-leader-election" "concurrent" "concurrent" "controllerClass" "controller-class" "scopedNamespace" "namespace" "processClusterStore" "enable-cluster-store-reconciler" "processClusterExternalSecret" "enable-cluster-external-secret-reconciler" }}
            {{- if hasKey $part $value }}
            - --{{ $flag }}={{ get $part $value }}
            {{- end }}
          {{- end }}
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
