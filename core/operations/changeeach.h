#pragma once

#include "core/cluster/guard.h"

namespace Podhatch {

// What a change did to one object.
struct Effect
{
    static Effect unchanged(const QString &word) { return {word, false}; }

    QString word; // As kubectl says it, and not translated: "cordoned", "already cordoned". It is printable.
    bool isChanged = true;
    std::optional<ObjectRef> made = {}; // A new object, which the word is then about.
    QString caveat = {};                // A sentence about what is left to do, which the user must not miss.
};

struct ChangeResult
{
    ObjectRef object;
    Result<Effect> effect;
};
using ChangeResults = QList<ChangeResult>;

using OneChange = std::function<Result<Effect>(const ObjectRef &, const Worker &)>;

// Runs `change` on a worker for each of the permit's objects, and gives a result for each, in their order. One failure
// does not stop the others. The job itself fails only if the permit is for something else.
Job<ChangeResults> *changeEach(const Permit &permit, const Permission &needed, QObject *owner, const OneChange &change);

// Sends one request, and answers with `word` if the server takes it.
Result<Effect> sendFor(const QString &word, const Permit &permit, const HttpRequest &request, const Worker &worker);

// The first failure, if there is one.
Result<Done> allDone(const Result<ChangeResults> &results);

QString kubectlName(const ObjectRef &object); // "deployment.apps/web", printable.

} // namespace Podhatch
