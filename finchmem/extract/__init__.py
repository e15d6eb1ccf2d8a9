"""From turns to candidate memories, and how two statements relate. Nothing here touches a store."""
