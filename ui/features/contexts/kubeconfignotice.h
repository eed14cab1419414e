#pragma once

#include "core/config/context.h"
#include "ui/kit/notice.h"

#include <QSet>

namespace Podhatch {

class KubeConfigStore;

// The banner for what the kubeconfig says about the context on show, and Podhatch ignores or cannot resolve.
class KubeConfigNotice : public Notice
{
    Q_OBJECT

public:
    explicit KubeConfigNotice(const KubeConfigStore &store, QWidget *parent = nullptr);

    void setContext(const ContextId &id);

signals:
    void listRequested();

private:
    void refresh();

    const KubeConfigStore &m_store;
    ContextId m_context;
    QSet<QString> m_dismissed;
};

} // namespace Podhatch
