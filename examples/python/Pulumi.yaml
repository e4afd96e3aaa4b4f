name: quick-start-python
description: Syncs one secret from Vault into a cluster, with no operator
runtime: python
