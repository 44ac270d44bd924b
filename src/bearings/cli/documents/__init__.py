"""The JSON that the commands print. Every key is a promise: add freely, rename and remove nothing.

These are typed dictionaries, so that printing one costs no import of pydantic. `schema` hands them to pydantic, which
makes docs/schema.json of them and checks real output against them in the tests. The docstrings are the
schema's descriptions.
"""
