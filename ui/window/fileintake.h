#pragma once

#include "core/config/context.h"

#include <QUrl>
#include <QWidget>

namespace Podhatch {

// Reads the kubeconfigs and manifests that the user chooses or drops, and tells one from the other.
class FileIntake : public QObject
{
    Q_OBJECT

public:
    explicit FileIntake(QWidget *window)
        : QObject(window)
        , m_window(window)
    {
    }

    void chooseKubeConfig();
    void pasteKubeConfig(const QString &settingsFolder);
    void chooseManifest();
    void takeDropped(const QList<QUrl> &urls);

signals:
    void kubeConfigRead(const QString &path, const Podhatch::ContextId &toShow);
    void manifestRead(const QString &path, const QString &text);
    void failed(const Podhatch::Error &error);

private:
    void choose(const QString &title, void (FileIntake::*take)(const QString &));
    void readKubeConfig(const QString &path);
    void readManifest(const QString &path);

    QWidget *m_window;
};

} // namespace Podhatch
