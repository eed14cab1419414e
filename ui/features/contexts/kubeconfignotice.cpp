#include "ui/features/contexts/kubeconfignotice.h"

#include "core/config/kubeconfigstore.h"

#include <QPushButton>

namespace Podhatch {

KubeConfigNotice::KubeConfigNotice(const KubeConfigStore &store, QWidget *parent)
    : Notice(Form::Banner, parent)
    , m_store(store)
{
    setObjectName("contextWarning");
    connect(&store, &KubeConfigStore::changed, this, &KubeConfigNotice::refresh);
}

void KubeConfigNotice::setContext(const ContextId &id)
{
    m_context = id;
    refresh();
}

void KubeConfigNotice::refresh()
{
    QStringList warnings = m_store.config().warningsByContext.value(m_context);
    warnings.removeIf([this](const QString &warning) { return m_dismissed.contains(warning); });
    if (warnings.isEmpty()) {
        hide();
        return;
    }
    present("warning", Tone::Warning, {}, warnings.first(),
            warnings.size() > 1 ? tr("Further warnings for this context: %1.").arg(warnings.size() - 1) : QString());
    addButton(tr("Kubeconfig files…"), "kubeConfigsButton", [this] { emit listRequested(); });
    connect(addDismissButton(), &QPushButton::clicked, this,
            [this, warnings] { m_dismissed += QSet(warnings.cbegin(), warnings.cend()); });
}

} // namespace Podhatch
