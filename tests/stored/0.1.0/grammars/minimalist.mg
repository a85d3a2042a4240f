hens::A
peck::=B =A T
corn::B
pigs::A
want::=B =A T
hay::B
