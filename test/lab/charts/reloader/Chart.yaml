apiVersion: v2
name: reloader
description: Stands in for Reloader's chart in tests, and reads the same values
version: 2.2.16
