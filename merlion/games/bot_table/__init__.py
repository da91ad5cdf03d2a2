"""A table at which people play an outside bot, with stacks reset each hand."""
