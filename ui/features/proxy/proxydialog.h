#pragma once

#include "ui/commands/desk.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QListWidget;
class QStackedWidget;

namespace Podhatch {

class Notice;
class ProfileForm;

// Edits the proxy profiles. Nothing takes effect before Save.
class ProxyDialog : public QDialog
{
    Q_OBJECT

public:
    // `context` is the one to assign to and to test with; it may be empty.
    ProxyDialog(Desk &desk, ContextId context, QWidget *parent);

    void importFile(const QString &path);
    void exportFile(const QString &path);
    void accept() override;

private:
    QWidget *buildList();
    QWidget *buildEditor();
    QWidget *buildFallbackRow();
    void chooseFile(bool toSave);

    void add(ProxyProfile profile);
    void importEnvironment();
    void duplicate();
    void removeCurrent();
    void showRow(int row);
    void showFallback();
    void keepEdits();
    bool checkDrafts(); // Shows the first that is wrong.
    void test();
    bool isOnTheWay(const QString &id) const; // Of the context, by drafts that have been checked.
    bool keepsStoredPassword(const ProxyProfile &draft) const;
    void complain(const Error &error);

    Desk &m_desk;
    Workspace &m_workspace;
    ContextId m_context;
    QList<ProxyProfile> m_drafts;
    QStringList m_removed;
    QList<ProxyServer> m_tested;
    int m_row = -1;
    QString m_assigned;
    QString m_fallback;
    QString m_default;
    // Only what differs from these is saved, so that what another program has changed meanwhile stays.
    const QList<ProxyProfile> m_profilesAtFirst = m_drafts;
    const QString m_assignedAtFirst = m_assigned;
    const QString m_fallbackAtFirst = m_fallback;
    const QString m_defaultAtFirst = m_default;

    Notice *m_notice;
    QListWidget *m_list = nullptr;
    QList<QWidget *> m_needProfile;
    QStackedWidget *m_pages = nullptr;
    ProfileForm *m_form = nullptr;
    QCheckBox *m_useHere = nullptr;
    QWidget *m_fallbackRow = nullptr;
    QComboBox *m_fallbackChooser = nullptr;
    QCheckBox *m_useByDefault = nullptr;
};

} // namespace Podhatch
