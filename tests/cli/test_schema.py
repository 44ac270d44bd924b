from bearings.cli.schema import json_schema


def test_the_schema_in_docs_is_up_to_date(request):
    published = (request.config.rootpath / "docs/schema.json").read_text()
    assert published == json_schema(), "Regenerate it: python -m bearings.cli.schema > docs/schema.json"
