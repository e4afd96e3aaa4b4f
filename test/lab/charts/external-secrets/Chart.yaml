apiVersion: v2
name: external-secrets
description: Stands in for ESO's chart in tests, and reads the same values
version: 2.9.0
appVersion: v2.9.0
