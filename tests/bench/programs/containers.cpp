// Sums its input by way of the containers that a typical contest solution compiles.
#include <bits/stdc++.h>
using namespace std;

int main()
{
    vector<long long> values;
    for (long long value; cin >> value;)
        values.push_back(value);
    sort(values.begin(), values.end());

    map<long long, int> counts;
    for (long long value : values)
        counts[value]++;

    priority_queue<long long> parts;
    for (auto [value, count] : counts)
        parts.push(value * count);

    long long sum = 0;
    for (; !parts.empty(); parts.pop())
        sum += parts.top();
    cout << sum << '\n';
}
