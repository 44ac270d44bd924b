"""What a source read, as plain values that are short to compare."""

from bearings.model.item import Section


def texts(content, section):
    """Each item of one section with its sub-items."""
    return [item.markdown for item in content.items_in(Section(section))]


def remaining(content):
    return texts(content, "remaining")


def states(content):
    return [(item.markdown, item.state) for item in content.items_in(Section.REMAINING)]


def results(content):
    return [(item.markdown, item.check.result) for item in content.items_in(Section.VALIDATION)]


def for_a_person(content):
    return [item.text for item in content.items if item.needs_person]


def extras(content):
    return {extra.title: extra.text for extra in content.extras}


def findings(content):
    return {finding.code: finding for finding in content.findings}


def grouped(content, section):
    return [(item.text, item.group) for item in content.items_in(Section(section))]
