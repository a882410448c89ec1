"""The rules of the exchange world, compiled. Read `epoch`, then `meeting`, then `language`,
`learning` and `heredity`.
"""

# Raised whenever a seed's history changes.
ENGINE_VERSION = 1
