#include "core/hops/routechoice.h"

#include "core/base/log.h"
#include "core/base/tr.h"
#include "core/hops/dialer.h"
#include "core/route/sshsettings.h"
#include "core/threads/threads.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// What cannot be tried without running it counts as answering, so that it is never passed over on a guess.
Job<bool> *firstHopAnswers(const Route &route, QObject *owner)
{
    auto *job = new Job<bool>(owner);
    const auto knock = [job, timeout = std::max(route.timeout / 5, std::chrono::seconds(1))](const Endpoint &address) {
        Route direct;
        direct.timeout = timeout;
        (new Dialer(direct, address, {}, job))->then([job](const Result<QTcpSocket *> &socket) {
            job->finish(bool(socket));
        });
    };
    const Hop first = route.hops.value(0);
    if (route.isDirect() || first.server.isCommand()) {
        job->finish(true);
    } else if (first.server.isBastion()) {
        Ssh::settingsOf(first, job)->then([job, knock](const Result<Ssh::Settings> &settings) {
            if (settings && !settings->hasOwnWay)
                knock(settings->address);
            else
                job->finish(true);
        });
    } else {
        knock(first.server.address);
    }
    return job;
}

// A PAC script's choices share their profile.
QString nameAmong(const Route &route, const QList<Route> &routes)
{
    const Hop first = route.hops.value(0);
    const auto namesakes =
        std::ranges::count(routes, first.profileId, [](const Route &each) { return each.hops.value(0).profileId; });
    return namesakes > 1 || first.profileName.isEmpty() ? first.server.address.text() : first.profileName;
}

} // namespace

Route chooseRoute(const QList<Route> &routes)
{
    if (routes.size() == 1 || routes.first().isDirect())
        return routes.first();
    QStringList silent;
    qsizetype index = 0;
    for (; index + 1 < routes.size(); ++index) {
        const Route &tried = routes[index];
        const Result<bool> answers = Worker().await(
            runOnIoThread<bool>(nullptr, [tried](QObject *scope) { return firstHopAnswers(tried, scope); }));
        if (!answers || *answers)
            break;
        silent.append(nameAmong(tried, routes));
    }
    silent.removeDuplicates();
    Route chosen = routes[index];
    chosen.choice = silent.isEmpty() ? Tr::tr("%1 answers").arg(nameAmong(chosen, routes))
                                     : Tr::tr("no answer from %1").arg(silent.join(", "_L1));
    chosen.reason += u' ' + Tr::tr("The route was chosen by what answers: %1.").arg(chosen.choice);
    return chosen;
}

} // namespace Podhatch
