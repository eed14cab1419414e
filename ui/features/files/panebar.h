#pragma once

#include "ui/commands/actionset.h"

#include <QWidget>

class QBoxLayout;
class QGridLayout;
class QLineEdit;
class QMenu;
class QToolButton;

namespace Podhatch {

class PlacesMenu;

// The top of a pane: which computer or container it shows, and every way to another folder.
class PaneBar : public QWidget
{
    Q_OBJECT

public:
    static CommandGroup commands();

    PaneBar(Desk &desk, const ActionSet &actions, QWidget *pane);

    void setSystem(const FileSystemPtr &system);
    void setFolder(const QByteArray &folder); // Once it has loaded.
    void addButton(QToolButton *button);

    QSize minimumSizeHint() const override;

signals:
    void systemChosen(const Podhatch::FileSystemPtr &system);
    void folderChosen(const QByteArray &folder);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void fillSystems();
    void goToTypedPath();
    void editPath();
    void goUp();
    void step(qsizetype by);
    void updateActions();

    Desk &m_desk;
    FileSystemPtr m_system;
    QByteArrayList m_history;
    qsizetype m_position = -1;
    qsizetype m_steppingTo = -1;
    QMenu *m_systems;
    QToolButton *m_chooser;
    QLineEdit *m_path;
    PlacesMenu *m_places;
    QAction *m_back;
    QAction *m_forward;
    QAction *m_up;
    QGridLayout *m_grid;
    QBoxLayout *m_way; // To another folder.
    QBoxLayout *m_buttons;
};

} // namespace Podhatch
