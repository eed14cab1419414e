#pragma once

#include "core/api/resourcemodel.h"
#include "core/api/workspace.h"
#include "ui/common/theme.h"

#include <QToolBar>

class QComboBox;
class QLineEdit;
class QMenu;

namespace Podhatch {

// The toolbar: which context, namespace and proxy profile, and the filter.
class ContextBar : public QToolBar
{
    Q_OBJECT

public:
    ContextBar(Workspace &workspace, const QList<QAction *> &podActions, QMenu *menu, QWidget *parent = nullptr);

    void showContext(const ClusterPtr &cluster, const QString &namespaceName);
    void setHealth(Tone tone);
    void focusFilter();
    void chooseContext();

signals:
    void contextChosen(const Podhatch::ContextId &id);
    void namespaceChosen(const QString &name); // Empty for all.
    void filterChanged(const QString &text);
    void filterLeft();
    void proxySettingsRequested();

private:
    QComboBox *addChooser(const QString &label, const QString &accessibleName, const char *objectName, int letters);
    void fillContexts();
    void fillNamespaces();
    void fillProfiles();
    void chooseNamespace();

    Workspace &m_workspace;
    ContextId m_current;
    QString m_namespace;
    Tone m_health = Tone::Muted;
    QList<ContextId> m_ids;
    ResourceModel m_namespaceModel;
    QComboBox *m_contexts;
    QComboBox *m_namespaces;
    QComboBox *m_profiles;
    QLineEdit *m_filter;
};

} // namespace Podhatch
