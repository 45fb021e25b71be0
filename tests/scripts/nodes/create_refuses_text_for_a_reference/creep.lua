return { target = Node }
