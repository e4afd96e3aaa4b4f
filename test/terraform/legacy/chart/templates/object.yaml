{{ toYaml .Values.object }}
