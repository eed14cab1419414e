#pragma once

#include <QDialog>

class QListWidget;
class QPushButton;

namespace Podhatch {

class KubeConfigStore;
class TextLabel;

// The kubeconfig files in use, and what is wrong in each.
class KubeConfigDialog : public QDialog
{
    Q_OBJECT

public:
    KubeConfigDialog(KubeConfigStore &store, QWidget *parent);

signals:
    void addRequested();

private:
    void refresh();
    QString selectedFile() const;

    KubeConfigStore &m_store;
    QListWidget *m_files;
    TextLabel *m_problems;
    QPushButton *m_remove;
};

} // namespace Podhatch
