// bake/guild.fos in plain AngelScript. bench/angelscript/compile.cpp registers its property and its event.

enum RankNNN
{
    Recruit,
    Veteran,
    Captain
}

namespace GuildNNN
{

const int RenownForRank = 100;

class Task
{
    string Title;
    int Reward;
    Task@ Next;

    Task(string title, int reward)
    {
        Title = title;
        Reward = reward;
    }

    int TotalReward()
    {
        Task@ next = Next;
        return next is null ? Reward : Reward + next.TotalReward();
    }
}

class Board
{
    Task@[] Open;
    dictionary Finished;

    void Post(string title, int reward)
    {
        Task@ task = Task(title, reward);
        if (!Open.isEmpty()) {
            @task.Next = Open[Open.length() - 1];
        }
        Open.insertLast(task);
    }

    Task@ Best(int limit)
    {
        Task@ best = null;
        for (uint i = 0; i < Open.length(); i++) {
            Task@ task = Open[i];
            if (task.Reward > limit) {
                continue;
            }
            if (best is null || task.Reward > best.Reward) {
                @best = task;
            }
        }
        return best;
    }

    int Finish(Task@ task)
    {
        int times = 1;
        if (Finished.exists(task.Title)) {
            times += int(Finished[task.Title]);
        }
        Finished.set(task.Title, times);
        return task.TotalReward() / times;
    }
}

RankNNN RankOf(int renown)
{
    if (renown >= 3 * RenownForRank) {
        return RankNNN::Captain;
    }
    return renown >= RenownForRank ? RankNNN::Veteran : RankNNN::Recruit;
}

string Describe(Critter@ cr)
{
    string text = "renown " + cr.RenownNNN;
    switch (RankOf(cr.RenownNNN)) {
    case RankNNN::Captain:
        text = "Captain, " + text;
        break;
    case RankNNN::Veteran:
        text += ", " + (3 * RenownForRank - cr.RenownNNN) + " to go";
        break;
    default:
        text += " (new)";
    }
    return text.length() > 40 ? text.substr(0, 40) : text;
}

#if SERVER
void Reward(Critter@ cr, Board@ board, Critter@ by)
{
    Task@ task = board.Best(cr.RenownNNN + 10);
    if (task is null) {
        return;
    }
    RankNNN before = RankOf(cr.RenownNNN);
    cr.RenownNNN += board.Finish(task);
    cr.AddItem("Coin".hstr(), task.Reward);
    if (RankOf(cr.RenownNNN) != before) {
        cr.OnPromotedNNN.Fire(cr.RenownNNN, by);
    }
}

void Promoted(Critter@ cr, int renown, Critter@ by)
{
    if (by !is null && by !is cr) {
        by.RenownNNN += renown / 10;
    }
    Item@[]@ items = cr.GetItems();
    int worth = 0;
    for (uint i = 0; i < items.length(); i++) {
        worth += items[i].Count;
    }
    Log(Describe(cr) + ", carrying " + worth);
}

void Work(Critter@ cr)
{
    Board@ board = Board();
    for (int day = 1; day <= 3; day++) {
        board.Post("Patrol " + day, Game.Random(1, 10) * day);
    }
    Reward(cr, board, null);
}

void Enrol(Critter@ cr, bool firstTime)
{
    cr.OnPromotedNNN.Subscribe(Promoted);
    cr.StartTimeEvent(Time::Seconds(firstTime ? 5 : 60), Work);
}

void Init()
{
    Game.OnCritterInit.Subscribe(Enrol);
}
#endif

#if CLIENT
void Greet(Critter@ cr)
{
    if (RankOf(cr.RenownNNN) != RankNNN::Recruit) {
        Log("Here comes " + Describe(cr));
    }
}

void Init()
{
    Game.OnCritterIn.Subscribe(Greet);
}
#endif

}
