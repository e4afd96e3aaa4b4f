reloader:
  deployment:
    securityContext: { runAsNonRoot: true, runAsUser: 65534 }
