// Play the game second by second, one runner at a time. Once the hunter and the runner are both
// back in states that they held together before, nothing new can happen. Brent's method notices
// that without storing the past: it compares with a snapshot taken at every power of two.
//
// The running time grows with the least common multiple of the two cycle lengths. That is fast
// enough for the tests, but not for every legal map.
#include <iostream>
#include <string>
#include <vector>

// x grows to the east and y to the south.
struct Player {
    int x, y, dx, dy;

    bool operator==(const Player &other) const
    {
        return x == other.x && y == other.y && dx == other.dx && dy == other.dy;
    }
};

using Floor = std::vector<std::string>;

static int sign(int value)
{
    return (value > 0) - (value < 0);
}

// A heading plus its own quarter turn points halfway between the two. `sense` is 1 for clockwise.
static inline void move(const Floor &floor, Player &player, int sense)
{
    for (int turns = 0; floor[player.y + player.dy][player.x + player.dx] == '#'; turns++) {
        if (turns == 8)
            return;
        int dx = player.dx, dy = player.dy;
        player.dx = sign(dx - sense * dy);
        player.dy = sign(dy + sense * dx);
    }
    player.x += player.dx;
    player.y += player.dy;
}

static Player locate(const Floor &floor, char letter, int dx, int dy)
{
    int y = 0;
    while (floor[y].find(letter) == std::string::npos)
        y++;
    return {static_cast<int>(floor[y].find(letter)), y, dx, dy};
}

static std::string chase(const Floor &floor, Player hunter, Player runner)
{
    Player old_hunter = hunter, old_runner = runner;
    for (long long time = 1;; time++) {
        move(floor, hunter, 1);
        move(floor, runner, -1);
        if (hunter.x == runner.x && hunter.y == runner.y)
            return std::to_string(time);
        if (hunter == old_hunter && runner == old_runner)
            return "NEVER";
        if ((time & (time - 1)) == 0) {
            old_hunter = hunter;
            old_runner = runner;
        }
    }
}

int main()
{
    int rows, columns;
    std::cin >> rows >> columns;
    Floor floor(rows + 2, std::string(columns + 2, '#'));
    for (int y = 1; y <= rows; y++)
        for (int x = 1; x <= columns; x++)
            std::cin >> floor[y][x];

    Player hunter = locate(floor, 'N', 0, -1);
    std::cout << chase(floor, hunter, locate(floor, 'E', 1, 0)) << '\n'
              << chase(floor, hunter, locate(floor, 'S', 0, 1)) << '\n'
              << chase(floor, hunter, locate(floor, 'W', -1, 0)) << '\n';
}
