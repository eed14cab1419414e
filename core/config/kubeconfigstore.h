#pragma once

#include "core/config/kubeconfig.h"

#include <QFileSystemWatcher>
#include <QPointer>
#include <QTimer>

namespace Podhatch {

class Settings;

// The user's contexts, kept current as the files change. It never writes a kubeconfig.
//
// A file that the user adds may come from anyone, and can run commands and read files. Its contexts
// work only after approve(), and only for as long as their effects stay the same.
class KubeConfigStore : public QObject
{
    Q_OBJECT

public:
    explicit KubeConfigStore(Settings &settings, QObject *parent = nullptr);

    // An explicit file stands alone: files added earlier are left out. Emits changed() once loaded.
    void load(const QString &explicitFile, const QProcessEnvironment &environment);
    void setWatching(bool watching) { m_watching = watching; }

    bool isLoaded() const { return m_loaded; }
    const KubeConfig &config() const { return m_config; }

    const QStringList &addedFiles() const { return m_sources.added; }
    void addFile(const QString &path);
    void removeFile(const QString &path);

    bool isApproved(const Context &context) const;
    void approve(const Context &context);

signals:
    void changed();

private:
    void reload();
    void watch();

    Settings &m_settings;
    KubeConfigSources m_sources;
    KubeConfig m_config;
    bool m_loaded = false;
    bool m_takesAddedFiles = false;
    bool m_watching = false;
    std::unique_ptr<QFileSystemWatcher> m_watcher;
    QTimer m_settle;
    QPointer<QObject> m_loading;
};

} // namespace Podhatch
