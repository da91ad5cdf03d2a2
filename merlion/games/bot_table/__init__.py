"""At a bot table, a `[[match]]`, people play an outside bot with stacks reset each hand."""
