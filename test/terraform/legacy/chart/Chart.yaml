apiVersion: v2
name: one-object
version: 1.0.0
