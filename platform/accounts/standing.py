"""What a banned player, or one who must choose a new name, can still reach."""


def open_to_banned[V](view: V) -> V:
    """Marks a function or a view class. It is open to those who must rename, too."""
    view.open_to_banned = True  # type: ignore[attr-defined]
    return view
