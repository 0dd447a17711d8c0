"""Tools that test the plugin on generated programs and on damaged IR."""
