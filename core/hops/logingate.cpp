#include "core/hops/logingate.h"

#include "core/threads/threads.h"

#include <QCryptographicHash>
#include <QHash>

namespace Podhatch {

namespace {

using PassJob = Job<std::shared_ptr<LoginGate::Pass>>;

struct LoginState
{
    bool accepted = false;
    int unanswered = 0;
    std::optional<Error> rejection;
    std::weak_ptr<LoginGate::Pass> trial;
    QList<QPointer<PassJob>> waiting;
};

// An account belongs to the user, not to a context, so there is one table for the whole program.
LoginState &stateOf(const QByteArray &key)
{
    static auto *const states = new QHash<QByteArray, LoginState>;
    return (*states)[key];
}

QByteArray keyOf(const ProxyServer &proxy)
{
    return QCryptographicHash::hash(proxy.urlWithLogin().toUtf8(), QCryptographicHash::Sha256);
}

void admit(const QByteArray &key)
{
    LoginState &state = stateOf(key);
    while (!state.waiting.isEmpty() && (state.accepted || state.rejection || state.trial.expired())) {
        const QPointer<PassJob> job = state.waiting.takeFirst();
        if (job && state.rejection) {
            job->finish(*state.rejection);
        } else if (job) {
            const auto pass = std::make_shared<LoginGate::Pass>(key);
            state.trial = pass;
            job->finish(pass);
        }
    }
}

} // namespace

LoginGate::Pass::~Pass()
{
    // Later, because a waiting job may be part of the very tree that is being destroyed.
    postToIoThread([key = m_key] { admit(key); });
}

void LoginGate::Pass::accepted()
{
    stateOf(m_key).accepted = true;
    admit(m_key);
}

void LoginGate::Pass::rejected(const Error &error)
{
    stateOf(m_key).accepted = false;
    stateOf(m_key).rejection = error;
    admit(m_key);
}

void LoginGate::Pass::unanswered(const Error &rejection)
{
    if (LoginState &state = stateOf(m_key); !state.accepted && ++state.unanswered >= 2)
        rejected(rejection);
}

PassJob *LoginGate::enter(const ProxyServer &proxy, QObject *owner)
{
    const QByteArray key = keyOf(proxy);
    auto *job = new PassJob(owner);
    stateOf(key).waiting.append(job);
    admit(key);
    return job;
}

void LoginGate::forgive(const ProxyServer &proxy)
{
    postToIoThread([key = keyOf(proxy)] { stateOf(key).rejection.reset(); });
}

} // namespace Podhatch
