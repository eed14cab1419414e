#include "core/config/keychain.h"

#include "core/base/text.h"
#include "core/base/tr.h"

#include <QTimer>

#include <qt6keychain/keychain.h>

using namespace Qt::StringLiterals;

namespace Podhatch::Keychain {
namespace {

// QtKeychain's jobs cannot be stopped, so they outlive ours and delete themselves.
template<typename T, typename Request>
Job<T> *run(const QString &key, QObject *owner, const std::function<void(Request &)> &prepare,
            const std::function<T(Request &)> &valueOf)
{
    if (qgetenv("PODHATCH_KEYCHAIN") == "off")
        return Job<T>::finished(Error(Error::Kind::File, Tr::tr("The keychain is turned off.")), owner);

    auto *job = new Job<T>(owner);
    auto *request = new Request(u"Podhatch"_s);
    request->setInsecureFallback(false);
    request->setKey(key);
    if (prepare)
        prepare(*request);
    QObject::connect(request, &QKeychain::Job::finished, job, [job, request, valueOf] {
        if (request->error() == QKeychain::NoError)
            job->finish(valueOf ? valueOf(*request) : T());
        else if (request->error() == QKeychain::EntryNotFound)
            job->finish(Error(Error::Kind::NotFound, Tr::tr("The keychain has no such password.")));
        else
            job->finish(Error(Error::Kind::File,
                              Tr::tr("No keychain is available (%1).").arg(printable(request->errorString()))));
    });
    // Long enough to answer the keychain's own prompt.
    QTimer::singleShot(std::chrono::seconds(45), job,
                       [job] { job->finish(Error(Error::Kind::File, Tr::tr("The keychain did not answer."))); });
    request->start();
    return job;
}

} // namespace

Job<QString> *read(const QString &key, QObject *owner)
{
    return run<QString, QKeychain::ReadPasswordJob>(key, owner, {}, [](auto &request) { return request.textData(); });
}

Job<Done> *write(const QString &key, const QString &password, QObject *owner)
{
    return run<Done, QKeychain::WritePasswordJob>(key, owner, [&](auto &request) { request.setTextData(password); },
                                                  {});
}

Job<Done> *remove(const QString &key, QObject *owner)
{
    return run<Done, QKeychain::DeletePasswordJob>(key, owner, {}, {});
}

} // namespace Podhatch::Keychain
