#pragma once

#include "ui/features/browser/contextview.h"

#include <QToolBar>

class QComboBox;
class QMenu;
class QToolButton;

namespace Podhatch {

class NamespaceChooser;

// The toolbar: which context, namespaces and proxy profile, in the context's colour.
class ContextBar : public QToolBar
{
    Q_OBJECT

public:
    ContextBar(Workspace &workspace, const ActionSet &actions, QMenu *menu, QWidget *parent = nullptr);

    void showContext(const ContextView *view);
    void setHealth(Tone tone);
    void chooseContext();

signals:
    void contextChosen(const Podhatch::ContextId &id);
    void namespacesChosen(const QStringList &names); // Empty for all.

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void addChooser(QComboBox *chooser, const QString &label, const QString &accessibleName, const char *objectName,
                    int letters);
    void fillContexts();
    void fillProfiles();
    void showMarks();

    Workspace &m_workspace;
    ContextId m_current;
    Tone m_health = Tone::Muted;
    QList<ContextId> m_ids;
    QComboBox *m_contexts;
    QToolButton *m_marks;
    NamespaceChooser *m_namespaces;
    QComboBox *m_profiles;
};

} // namespace Podhatch
