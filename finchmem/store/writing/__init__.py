"""From approved proposals to files on disk, all or none, and back again by undo."""
