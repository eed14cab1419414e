#pragma once

#include "core/cluster/guard.h"
#include "core/threads/threads.h"

namespace Podhatch {

class LentServer;
class PrivateFolder;

// A kubeconfig with one context, through which another program of this user reaches a cluster as Podhatch does: over
// its route, with its login, and behind its guard. The file holds none of their secrets, and works for as long as this
// lasts.
class LentRoute : public QObject
{
    Q_OBJECT

public:
    // `howToConsent` is the advice for a change that a production context refuses.
    static Result<std::unique_ptr<LentRoute>> open(const ClusterPtr &cluster, const QString &namespaceName,
                                                   const Consent &consent, const QString &howToConsent);
    ~LentRoute() override;

    // The variables that a borrower must not inherit: they would lead it elsewhere, or are Podhatch's secret.
    static QStringList withheldVariables();

    QString kubeConfig() const;
    const PrivateFolder &folder() const { return *m_folder; }
    void dialAhead(); // A request is about to come, so the connection for it opens while the borrower starts.
    void setConsent(const Consent &consent);

signals:
    void troubled(const Podhatch::Error &error); // The route has failed a request. Not every program prints why.

private:
    LentRoute();

    std::unique_ptr<PrivateFolder> m_folder;
    LaterPtr<LentServer> m_server;
};

} // namespace Podhatch
