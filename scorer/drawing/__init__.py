"""Boards, faces and verdicts as SVG."""
