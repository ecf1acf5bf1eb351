/** Shows notices as they arrive. */
