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
    void present(const char *iconName, Tone tone, const QString &title, const QString &text = {},
                 const QString &advice = {});

signals:
    void retryRequested();

private:
    void offerApproval(const ContextId &id);
    void offerConfirmation(const Route &route);
    void offerRouteRemedies(const Error &error, const ClusterPtr &cluster, const Route &route);

    Desk &m_desk;
    Workspace &m_workspace;
    QPointer<QObject> m_routeLookup;
};

} // namespace Podhatch
