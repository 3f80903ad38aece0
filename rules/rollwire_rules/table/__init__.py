"""What any table has: seats, characters, the clock, the queue, undo. It knows no ability and no d10."""
