from bearings.model.assessment import AssessedItem
from bearings.tui.outline.items import item_nodes
from tests.support.building import item


def test_an_inferred_item_has_a_sign_as_well_as_a_style():
    items = [AssessedItem("k", item("risks", "Mind the cache", inferred=inferred)) for inferred in (True, False)]
    inferred, recorded = item_nodes(items, None)
    assert (inferred.text.plain, recorded.text.plain) == ("~ Mind the cache", "Mind the cache")
    assert "italic" in [span.style for span in inferred.text.spans]


def test_an_item_outside_a_group_does_not_stand_under_its_name():
    items = [AssessedItem("k", item("risks", "Mind it", group=group)) for group in ("Data", "Data", None)]
    drawn = [(node.caption.plain, node.mark.plain) for node in item_nodes(items, None)]
    assert drawn == [("Data", " ! "), ("", " ! "), ("", "! ")]
