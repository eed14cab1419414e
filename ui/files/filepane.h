#pragma once

#include "ui/files/filelistmodel.h"

#include <QPointer>
#include <QWidget>

class QLineEdit;
class QToolButton;
class QTreeView;

namespace Podhatch {

class ProblemNotice;
class TextLabel;

// Browses one file system.
class FilePane : public QWidget
{
    Q_OBJECT

public:
    // The pane takes `notice`, and hides it when a folder has loaded.
    FilePane(const FileSystemPtr &system, ProblemNotice *notice, QWidget *parent = nullptr);

    const FileSystemPtr &system() const { return m_system; }
    const QByteArray &folder() const { return m_model->folder(); }
    void browse(const QByteArray &folder);
    void refresh();

signals:
    void failed(const Podhatch::Error &error);
    void dropped(const Podhatch::FileSelection &files, const QByteArray &folder);
    void sendRequested(const Podhatch::FileSelection &files); // To the other pane.

private:
    QLayout *buildBar();
    void showListing(const Listing &listing);
    void updateSummary();

    FileSystemPtr m_system;
    FileListModel *m_model;
    ProblemNotice *m_notice;
    QLineEdit *m_path;
    QTreeView *m_view;
    QToolButton *m_send = nullptr;
    TextLabel *m_summary;
    QByteArray m_wanted;
    QPointer<QObject> m_loading;
};

} // namespace Podhatch
