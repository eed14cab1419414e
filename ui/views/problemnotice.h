#pragma once

#include "core/kinds/pod.h"
#include "ui/commands/desk.h"
#include "ui/kit/notice.h"

namespace Podhatch {

// Shows an error from a cluster with the remedies that fit its cause: the proxy's login form, the
// review of an added context, the doctor, the proxy settings.
class ProblemNotice : public Notice
{
    Q_OBJECT

public:
    ProblemNotice(Desk &desk, Form form, QWidget *parent = nullptr);

    // `where` tells the doctor the namespace, and the pod if there is one.
    void presentError(const Error &error, const ClusterPtr &cluster, const ContainerRef &where,
                      const QString &retryText = {});
    // Only what mends the error in place: the proxy's login form, or the review of a proxy or a context.
    void presentRemedy(const Error &error, const ClusterPtr &cluster);
    void present(const char *iconName, Tone tone, const QString &title, const QString &text = {},
                 const QString &advice = {});

signals:
    void retryRequested();
    // The route has worked for something else, or its settings have changed. For work that is safe to repeat unasked.
    void worthRetrying();

private:
    void followRecovery(const Error &error, const ClusterPtr &cluster);
    void lookUpRemedies(const Error &error, const ClusterPtr &cluster);
    void offerApproval(const ContextId &id);
    void offerConfirmation(const Route &route);
    void offerRouteRemedies(const Error &error, const ClusterPtr &cluster, const Route &route);

    Desk &m_desk;
    Workspace &m_workspace;
    QPointer<QObject> m_routeLookup;
    QPointer<QObject> m_recovery;
};

} // namespace Podhatch
