#include "ui/window/fileintake.h"

#include "core/base/textfile.h"
#include "core/config/addedkubeconfig.h"
#include "core/operations/manifest.h"
#include "core/threads/threads.h"
#include "ui/features/contexts/pastedialog.h"

#include <QFileDialog>

namespace Podhatch {

void FileIntake::chooseKubeConfig()
{
    choose(tr("Open a kubeconfig"), &FileIntake::readKubeConfig);
}

void FileIntake::pasteKubeConfig(const QString &settingsFolder)
{
    auto *dialog = new PasteDialog(settingsFolder, m_window);
    connect(dialog, &PasteDialog::stored, this, &FileIntake::readKubeConfig);
    dialog->open();
}

void FileIntake::chooseManifest()
{
    choose(tr("Apply a file"), &FileIntake::readManifest);
}

void FileIntake::choose(const QString &title, void (FileIntake::*take)(const QString &))
{
    auto *dialog = new QFileDialog(m_window, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setFilter(QDir::AllEntries | QDir::AllDirs | QDir::Hidden | QDir::NoDotAndDotDot);
    connect(dialog, &QFileDialog::fileSelected, this, take);
    dialog->open();
}

void FileIntake::takeDropped(const QList<QUrl> &urls)
{
    for (const QUrl &url : urls.mid(0, 20)) {
        if (!url.isLocalFile())
            continue;
        runOnWorker<bool>(this, [path = url.toLocalFile()](Worker &) {
            const Result<TextFile> file = TextFile::read(path);
            return file && looksLikeManifest(file->text);
        })->then([this, path = url.toLocalFile()](const Result<bool> &isManifest) {
            *isManifest ? readManifest(path) : readKubeConfig(path);
        });
    }
}

void FileIntake::readKubeConfig(const QString &path)
{
    runOnWorker<ContextId>(this, [path](Worker &) {
        return contextToShowOf(path);
    })->then([this, path](const Result<ContextId> &context) {
        if (context)
            emit kubeConfigRead(path, *context);
        else
            emit failed(context.error());
    });
}

void FileIntake::readManifest(const QString &path)
{
    runOnWorker<TextFile>(this, [path](Worker &) {
        return TextFile::readExactly(path);
    })->then([this, path](const Result<TextFile> &file) {
        if (file)
            emit manifestRead(path, QString::fromUtf8(file->utf8()));
        else
            emit failed(file.error());
    });
}

} // namespace Podhatch
