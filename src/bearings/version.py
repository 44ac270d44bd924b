"""The release number, kept here because reading package metadata is slow."""

VERSION = "0.1.0"
