#pragma once

#include "core/files/remotefile.h"
#include "ui/commands/actionset.h"
#include "ui/features/editor/textformat.h"

#include <QWidget>

class QStackedWidget;

namespace Podhatch {

class CodeEdit;
class FindBar;
class ImageView;
class Notice;
class TextLabel;

// Shows a file: text to edit and save back, or an image. Its windowModified says whether edits are unsaved.
class EditorTab : public QWidget, public HasSubject
{
    Q_OBJECT

public:
    static CommandGroup commands();
    static bool isImage(const QByteArray &path);

    EditorTab(Desk &desk, const FileSystemPtr &system, const QByteArray &path, QWidget *parent = nullptr);

    Subject subject() const override;

signals:
    void saved();
    void otherProgramRequested();

protected:
    void closeEvent(QCloseEvent *event) override;

private:
    QWidget *buildBar();
    void findSelectedText();
    void showText();
    void showTextAs(const QByteArray &encoding);
    void askForEncoding(const Error &error);
    void showImage();
    void showLoadError(const Error &error);
    void showSaveError(const Error &error);
    void followMark();
    void askToReload();
    void reload();
    void save();
    void updateStatus();

    RemoteFile m_file;
    std::optional<TextFormat> m_format;
    QByteArray m_lastChosenEncoding;
    Notice *m_banner;
    Notice *m_page;
    CodeEdit *m_edit;
    ImageView *m_image;
    QStackedWidget *m_pages;
    FindBar *m_find;
    TextLabel *m_status;
    ActionSet *m_actions;
    bool m_closesOnceSaved = false;
};

} // namespace Podhatch
