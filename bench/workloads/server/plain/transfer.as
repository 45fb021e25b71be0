void Transfer(Critter@ a, Critter@ b)
{
    a.Gold -= 1;
    b.Gold += 1;
}
